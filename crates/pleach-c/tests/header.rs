//! `include/pleach.h` is what the source generates. `PLEACH_UPDATE=1` writes it anew.

#[test]
fn the_header_matches_the_source() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(folder.join("cbindgen.toml")).unwrap();
    let builder = cbindgen::Builder::new().with_config(config).with_src(folder.join("src/lib.rs"));
    let (mut generated, path) = (Vec::new(), folder.join("include/pleach.h"));
    builder.generate().unwrap().write(&mut generated);
    if std::env::var_os("PLEACH_UPDATE").is_some() {
        std::fs::write(&path, &generated).unwrap();
    }
    assert!(std::fs::read(path).unwrap() == generated, "run this test with PLEACH_UPDATE=1");
}
