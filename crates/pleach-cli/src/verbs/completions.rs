//! `pleach completions`.

use clap::CommandFactory;
use clap_complete::Shell;
use serde_json::json;

use crate::args::Cli;
use crate::context::Context;
use crate::failure::Result;

pub(crate) fn run(shell: Shell, context: &Context) -> Result {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "pleach", &mut script);
    let script = String::from_utf8_lossy(&script);
    context.print(script.trim_end(), json!({ "script": script }))
}
