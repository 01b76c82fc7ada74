//! Saving and loading as a property, damaged files, files of the first version, and DDDMP.

use pleach::formats::{AnyDiagram, Archive, Input, Label, Names, ReadError, Values, Weights};
use pleach::kind::{BddKind, Kind, MddKind, ZddKind};
use pleach::problem::{DiagramKind, FamilyName};
use pleach::{Bdd, Diagram, Encoding, Manager, Mdd, Mtdd, Number, Problem};
use pleach_formats::read_weights;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

fn random_diagram<K: Kind>(dd: &Manager, rng: &mut Pcg64Mcg) -> Diagram<K> {
    (0..rng.random_range(0..8)).fold(Diagram::empty(dd), |so_far, _| {
        let mut vars = dd.variables();
        vars.retain(|_| rng.random());
        so_far
            ^ Diagram::cube(
                dd,
                &Vec::from_iter(vars.iter().map(|&var| (var, rng.random_range(0..var.size())))),
            )
            .unwrap()
    })
}

fn random_archive(seed: u64, is_boolean: bool) -> Archive {
    let (dd, rng) = (Manager::new(), &mut Pcg64Mcg::seed_from_u64(seed));
    let sizes: Vec<u32> =
        (0..seed % 7).map(|_| if is_boolean { 2 } else { rng.random_range(1..6) }).collect();
    let mut vars = dd.add_vars(&sizes).unwrap();
    vars.shuffle(rng);
    dd.reorder(&vars).unwrap();
    vars.shuffle(rng);
    let label = |&var: &pleach::Var| {
        let named = Values::of_names((0..var.size()).map(|value| format!("値 {value}")));
        let values = if is_boolean {
            Values::Boolean
        } else {
            [Values::Range(-3, i64::from(var.size()) - 4), named][var.index() % 2].clone()
        };
        Label::new(format!("é{}", var.index()), values)
    };
    let mut archive = Archive::named(&dd, &vars, Names::from_iter(vars.iter().map(label))).unwrap();
    archive.add_root("first", random_diagram::<MddKind>(&dd, rng)).unwrap();
    if is_boolean {
        archive.add_root("second", random_diagram::<BddKind>(&dd, rng)).unwrap();
        archive.add_root("third", random_diagram::<ZddKind>(&dd, rng)).unwrap();
    }
    let first_values =
        archive.names().labels().iter().map(|label| label.values.number(0)).enumerate();
    let weights = Weights::from_iter(first_values.map(|value| (value, rng.random())));
    archive.names_mut().attributes.insert("w".into(), weights);
    archive.names_mut().notes.insert("seed".into(), seed.to_string());
    archive
}

fn save(archive: &Archive) -> Vec<u8> {
    let mut file = Vec::new();
    archive.save(&mut file).unwrap();
    file
}

fn load(file: &[u8]) -> Result<Archive, ReadError> {
    Archive::load(
        Input::new("f", file),
        &Manager::builder().threads(1).memory_limit(64 << 20).build(),
    )
}

fn read_dddmp(file: &[u8]) -> Result<Archive, ReadError> {
    Archive::read_dddmp(Input::new("f", file), &Manager::builder().threads(1).build())
}

/// Each root's name, and its solutions as names and values.
fn meaning(archive: &Archive) -> Vec<(String, Vec<Vec<String>>)> {
    let named = |values: Vec<u32>| {
        archive
            .names()
            .labels()
            .iter()
            .zip(archive.variables())
            .map(|(label, var)| {
                format!("{}={}", label.name, label.values.text(values[var.index()]))
            })
            .collect()
    };
    archive
        .roots()
        .iter()
        .map(|(name, root)| (name.clone(), root.query().unwrap().solutions().map(named).collect()))
        .collect()
}

#[test]
fn what_is_saved_is_loaded() {
    for seed in 0..200 {
        let archive = random_archive(seed, seed % 2 == 0);
        let loaded = load(&save(&archive)).unwrap();
        assert_eq!(
            (meaning(&loaded), loaded.names().labels(), &loaded.names().notes),
            (meaning(&archive), archive.names().labels(), &archive.names().notes)
        );
        assert_eq!(loaded.names().attributes["w"], archive.names().attributes["w"]);
        assert_eq!(
            (loaded.manager().variables(), save(&loaded)),
            (archive.manager().variables(), save(&archive))
        );
        for encoding in [Encoding::OneHot, Encoding::Binary] {
            let encoded = archive.clone().encoded(DiagramKind::Zdd, encoding).unwrap();
            encoded.manager().sift().unwrap();
            assert_eq!(
                meaning(&load(&save(&encoded)).unwrap().decoded().unwrap()),
                meaning(&archive)
            );
        }
    }
}

/// An archive that also has an exact diagram and one of doubles.
fn with_numbers(seed: u64) -> Archive {
    let (mut archive, rng) =
        (random_archive(seed, seed.is_multiple_of(2)), &mut Pcg64Mcg::seed_from_u64(seed));
    let (dd, third) = (archive.manager().clone(), Number::fraction(-1, 3).unwrap());
    let vars = Vec::from_iter(dd.variables().into_iter().take(3));
    let exact = [0.into(), 1.into(), i64::MIN.into(), u128::MAX.into(), third];
    let rounded = [0.0, 1.0, -2.5e-320, f64::INFINITY, f64::NAN].map(Number::from);
    for (name, numbers) in [("exact", exact), ("rounded", rounded)] {
        let table = (0..vars.iter().map(|var| var.size()).product())
            .map(|_| &numbers[rng.random_range(0..5)]);
        archive.add_mtdd(name, Mtdd::from_table(&dd, &vars, table).unwrap()).unwrap();
    }
    archive
}

#[test]
fn numeric_leaves_are_saved_in_version_3_and_nothing_drops_them() {
    for seed in 0..100 {
        let (archive, file) = (with_numbers(seed), save(&with_numbers(seed)));
        assert_eq!((file[8], save(&random_archive(seed, true))[8]), (3, 1));
        let loaded = load(&file).unwrap();
        assert_eq!(
            (meaning(&loaded), save(&loaded), loaded.mtdds().len()),
            (meaning(&archive), file.clone(), 2)
        );
        for ((name, own), (saved_name, saved)) in loaded.mtdds().iter().zip(archive.mtdds()) {
            assert!(name == saved_name && own.copy_to(archive.manager(), &[]).unwrap() == *saved);
        }
        assert!(
            archive.write_dddmp(Vec::new()).is_err() && archive.copied_to(&Manager::new()).is_err()
        );
        let refusal =
            Problem::builder("f").content(file).open().and_then(|own| own.count()).unwrap_err();
        assert!(refusal.to_string().contains("numeric leaves"), "{refusal}");
    }
    let foreign = Mtdd::constant(&Manager::new(), 1).unwrap();
    assert!(Archive::new(&Manager::new()).add_mtdd("", foreign).is_err());
}

/// This file must never be made again either.
#[test]
fn a_file_of_version_3_opens() {
    let archive = load(include_bytes!("fixtures/version-3-mtdd.pleach")).unwrap();
    let [(_, price)] = archive.mtdds() else { panic!("it has one diagram") };
    let table = [[0, 0], [0, 1], [1, 0], [1, 1], [2, 0], [2, 1]]
        .map(|row| price.evaluate(&row).unwrap().to_string());
    assert_eq!(table, ["0", "-7", "1/3", "1/3", "1180591620717411303424", "-7"]);
    assert_eq!(
        (name_of(&archive, "size"), archive.names().labels()[0].values.text(2)),
        ("size", "large".into())
    );
}

#[test]
fn a_cut_or_damaged_file_is_refused() {
    for archive in [random_archive(6, true), random_archive(5, false), with_numbers(2)] {
        let file = save(&archive);
        for place in 0..file.len() {
            assert!(load(&file[..place]).is_err(), "cut at {place}");
            for bit in 0..8 {
                let mut damaged = file.clone();
                damaged[place] ^= 1 << bit;
                assert!(load(&damaged).is_err(), "bit {bit} of {place}");
            }
        }
        assert!(load(&[&file[..], &[0]].concat()).is_err());
    }
    assert!(load(b"\x89PLEACH\n\x02").unwrap_err().to_string().contains("version 2"));
}

fn name_of<'a>(archive: &'a Archive, text: &str) -> &'a str {
    &archive.names().labels()[archive.names().find(text).unwrap()].name
}

/// These files must never be made again: every later release has to open them as they are.
#[test]
fn files_of_version_1_open() {
    let bdd = load(include_bytes!("fixtures/version-1-bdd.pleach")).unwrap();
    assert!(
        matches!(&bdd.roots()[0].1, AnyDiagram::Bdd(bicycles) if bicycles.count() == Ok(126u8.into()))
    );
    assert_eq!(name_of(&bdd, "#13"), "child seat");

    let zdd = load(include_bytes!("fixtures/version-1-zdd.pleach")).unwrap();
    assert!(matches!(&zdd.roots()[0].1, AnyDiagram::Zdd(trees) if trees.count() == Ok(3u8.into())));
    assert_eq!(
        (name_of(&zdd, "b--a"), zdd.names().family),
        ("a--b", Some(FamilyName::SpanningTrees))
    );
    assert!(zdd.names().attributes["km"].entries.values().eq(&[1.5, 2.0, 4.0]));

    let mdd = load(include_bytes!("fixtures/version-1-mdd.pleach")).unwrap();
    let bits = load(include_bytes!("fixtures/version-1-encoded.pleach")).unwrap();
    assert!(
        matches!(mdd.roots()[0].1, AnyDiagram::Mdd(_)) && bits.encoding() == Some(Encoding::Binary)
    );
    let queens = [[2, 4, 1, 3], [3, 1, 4, 2]]
        .map(|rows| Vec::from_iter((1..).zip(rows).map(|(row, at)| format!("q[{row}]={at}"))));
    assert!(meaning(&mdd)[0].1 == queens && meaning(&bits.decoded().unwrap())[0].1 == queens);
}

#[test]
fn dddmp_files_keep_solutions_names_and_order() {
    for archive in (0..100).map(|seed| random_archive(seed, true)) {
        let mut file = Vec::new();
        archive.write_dddmp(&mut file).unwrap();
        let mut wanted = meaning(&archive);
        let mut found = meaning(&read_dddmp(&file).unwrap());
        // The file does not say where a variable without nodes is, which changes the order of solutions.
        for root in wanted.iter_mut().chain(&mut found) {
            root.1.sort();
        }
        assert_eq!(found, wanted);
        assert!((0..file.len() - 1).step_by(3).all(|end| read_dddmp(&file[..end]).is_err()));
    }
}

#[test]
fn dddmp_is_read_in_binary_and_in_version_3() {
    let header = |version: &str, mode: &str, nodes: u8, root: &str| {
        format!(
            ".ver DDDMP-{version}\n.mode {mode}\n.nnodes {nodes}\n.nvars 3\n.nsuppvars 2\n.varnames a b c\n.ids 0 2\n.permids 2 0\n.nroots 1\n.rootids {root}\n.nodes\n"
        )
    };
    // Both are "c and not a", with c on top.
    let binary = [header("2.0", "B", 3, "-3").as_bytes(), b"\0\0\x64\x78.end\n"].concat();
    let text = header("3.0", "A", 4, "4") + "1 F 0 0\r\n2 T 0 0\r\n3 1 1 2\r\n4 0 3 1\r\n.end";
    for file in [&binary[..], text.as_bytes()] {
        assert_eq!(
            meaning(&read_dddmp(file).unwrap())[0].1,
            [["a=0", "b=0", "c=1"], ["a=0", "b=1", "c=1"]]
        );
    }
    let faults = [
        ("3 1 1 2", "3 1 1 4", "f:14: the edge 4"),
        ("4 0 3", "4 1 3", "f:15: the node's variable"),
        (".ids 0 2", ".ids 0 3", "f:7: .ids has 3"),
    ];
    for (old, new, start) in faults {
        let error = read_dddmp(text.replace(old, new).as_bytes()).unwrap_err().to_string();
        assert!(error.starts_with(start), "{error}");
    }
}

fn named(names: &[&str]) -> Archive {
    let dd = Manager::new();
    let x = dd.bool_vars(names.len()).unwrap();
    let labels = names.iter().map(|&name| Label::new(name, Values::Boolean));
    let mut archive = Archive::named(&dd, &dd.variables(), Names::from_iter(labels)).unwrap();
    archive.add_root("", Bdd::or_all(&dd, x).unwrap()).unwrap();
    archive
}

#[test]
fn names_stay_text_or_are_refused_before_writing() {
    let archive = named(&["<b>&amp;\"\\N\u{1}"]);
    assert!(archive.to_svg().unwrap().contains("&lt;b&gt;&amp;amp;\"\\N\u{fffd}<"));
    assert!(archive.to_dot().unwrap().contains("\"<b>&amp;amp;\\\"\\\\N\u{fffd}\""));
    for names in [["a b", "c"], ["a\"", "c"], ["a", "a"], [".end", "c"]] {
        let mut file = Vec::new();
        assert!(named(&names).write_dddmp(&mut file).is_err() && file.is_empty());
    }
    assert!(named(&["x"; 400]).to_svg().unwrap().contains("400 nodes on 400 levels"));
    assert!(Archive::new(&Manager::new()).add_root("", Mdd::empty(&Manager::new())).is_err());
}

#[test]
fn weights_are_read_by_the_names_that_people_give() {
    let archive = named(&["Intel, i7", "a=b", "CONFIG_X bool", "CONFIG_Y m", "CONFIG_Y y"]);
    let read = |text: &str| {
        read_weights(Input::new("f", text.as_bytes()), archive.names())
            .map_err(|error| error.to_string())
    };
    for text in [
        "Intel, i7,1.5\na=b=0,2\nCONFIG_X,3",
        "name;cost\r\n\"Intel, i7\";1,5\r\na=b=false;2\r\n# note\r\nCONFIG_X bool;3\r\n",
        "Prices\ncost;name\n1,5;Intel, i7\n2;a=b=0\n3;CONFIG_X\n",
        ",name,cost,note\n0,\"Intel, i7\",1.5,old\n1,a=b=0,2,\n2,CONFIG_X,3,new\n",
    ] {
        assert!(
            read(text).unwrap().entries.into_iter().eq([
                ((0, 1), 1.5),
                ((1, 0), 2.0),
                ((2, 1), 3.0)
            ]),
            "{text}"
        );
    }
    for (text, part) in [
        ("a=b,1\na=b=1,2", "f:2: \"a=b=1\" has a number on line 1"),
        ("a=b,x", "f:1: expected"),
        ("name,cost\na=b,\nCONFIG_X,3", "f:2: expected a name and a number"),
        ("name,cost,mass\na=b,1,2\nCONFIG_X,3,4", "f:2: there is no variable"),
        ("", "the file ends"),
        ("CONFIG_Y,1", "may be"),
        ("CONFIG_Z,1", "did you mean"),
    ] {
        assert!(read(text).unwrap_err().contains(part), "{text}");
    }
    let versions = named(&["Windows 10", "Android 12"]);
    let prices =
        read_weights(Input::new("f", &b"Windows 10,5\nAndroid 12,3\n"[..]), versions.names());
    assert!(prices.unwrap().entries.into_values().eq([5.0, 3.0]));
    assert_eq!(archive.names().find_all("a=b,Intel, i7, CONFIG_X"), Ok(vec![1, 0, 2]));
}

#[test]
fn a_file_of_version_2_opens_and_no_damage_to_it_passes() {
    let file = include_bytes!("fixtures/version-2-dnnf.pleach");
    let open =
        |bytes: &[u8]| pleach::formats::DnnfArchive::load(Input::new("f", bytes), &Manager::new());
    let saved = open(file).unwrap();
    assert_eq!(saved.dnnf().count().unwrap(), 126u8.into());
    assert_eq!(saved.names().labels()[0].name, "road frame");
    assert!(load(file).unwrap_err().to_string().contains("decision-DNNF"));
    assert!(load(b"\x89PLEACH\n\x04").unwrap_err().to_string().contains("version 4"));
    for place in 0..file.len() {
        let mut changed = *file;
        changed[place] ^= 1 << (place % 8);
        assert!(open(&changed).is_err() && open(&file[..place]).is_err());
    }
}
