// Plays the browser's part for the package's web worker: one message loads MiniZinc, and a second
// runs it on a command line. The worker has a file system of its own, so the files of a run travel
// in the messages. A real path /a/b is /minizinc/a/b in there.
"use strict";

const fs = require("node:fs");
const path = require("node:path");
const vm = require("node:vm");

const MOUNT = "/minizinc";
const [dist, ...commandLine] = process.argv.slice(2);

// Starts the worker. Returns a function that sends it a message and gives its reply.
function startWorker() {
  let listener, reply;
  Object.assign(globalThis, {
    require,
    __dirname: dist,
    __filename: path.join(dist, "minizinc-worker.js"),
    addEventListener: (_kind, handler) => (listener = handler),
    postMessage: (message) => {
      if (message.type !== "ready") reply = message;
    },
  });
  vm.runInThisContext(fs.readFileSync(globalThis.__filename, "utf8"));
  return async (data) => {
    await listener({ data });
    return reply;
  };
}

function isFile(name) {
  try {
    return fs.statSync(name).isFile();
  } catch {
    return false;
  }
}

// The message that runs a command line, with every file that the run may read.
function describeRun(words) {
  const run = { args: [], files: {}, outputFiles: [] };
  const searched = words.filter((_, place) => words[place - 1] === "-I");

  function send(name) {
    const key = path.resolve(name).slice(1);
    if (key in run.files || !isFile(name)) return;
    run.files[key] = fs.readFileSync(name);
    const text = run.files[key].toString();
    if (name.endsWith(".msc")) {
      const solver = JSON.parse(text);
      for (const entry of fs.readdirSync(solver.mznlib)) send(path.join(solver.mznlib, entry));
      run.files[key] = JSON.stringify({ ...solver, mznlib: MOUNT + solver.mznlib });
    }
    for (const [, included] of text.matchAll(/include\s*"([^"]+)"/g)) {
      for (const folder of [path.dirname(name), ...searched]) send(path.resolve(folder, included));
    }
  }

  for (const [place, word] of words.entries()) {
    const option = words[place - 1];
    const isOutput = option === "--fzn" || option === "--ozn";
    if (isOutput) {
      const key = path.resolve(word).slice(1);
      run.files[key] = "";
      run.outputFiles.push(key);
    }
    if (isOutput || option === "-I" || isFile(word)) {
      if (!isOutput) send(word);
      run.args.push(MOUNT + path.resolve(word));
    } else {
      run.args.push(word);
    }
  }
  return run;
}

async function main() {
  const ask = startWorker();
  await ask({
    wasmURL: path.join(dist, "minizinc.wasm"),
    dataURL: path.join(dist, "minizinc.data"),
  });
  const ended = await ask(describeRun(commandLine));
  for (const [key, text] of Object.entries(ended.outputFiles ?? {})) fs.writeFileSync(`/${key}`, text);
  const withRealPaths = (text) => (text ?? "").replace(new RegExp(`(?<![\\w/])${MOUNT}/`, "g"), "/");
  process.stdout.write(withRealPaths(ended.stdout));
  process.stderr.write(withRealPaths(ended.stderr));
  process.exitCode = ended.code === 0 ? 0 : 1;
}

main();
