// Asks the server for its figures once a second, and shows them.

import {html, show} from './dom.js';
import {plural} from './format.js';
import {planPanel} from './graph.js';
import {headPanel, memoryPanel, runList, taskPanel, writePanel} from './panels.js';

const INTERVAL_MILLIS = 1000;
const PATIENCE_MILLIS = 15_000;

const part = id => document.getElementById(id);

let paused = false;
let shown;
let latestLook = 0;
let timer;

/** Returns the answer, or nothing if the server has no such thing. */
async function ask(path) {
  const response = await fetch(path, {signal: AbortSignal.timeout(PATIENCE_MILLIS)});
  if (!response.ok && response.status !== 404) {
    throw new Error(`status ${response.status}`);
  }
  return response.ok ? response.json() : undefined;
}

/** The run in the address, else the one on show while it lasts, else the latest that is under way, else the latest. */
function chosenId(runs) {
  const asked = /^#(\d{1,15})$/.exec(location.hash);
  const active = runs.filter(run => !run.ended);
  return asked ? Number(asked[1]) : (active.find(run => run.id === shown?.id) ?? active[0] ?? runs[0])?.id;
}

async function runOf(id, runs) {
  const listed = runs.find(run => run.id === id);
  // An ended run never changes, but a server that has been restarted counts from 1 again.
  const known = shown?.ended && shown.id === id && shown.started === listed?.started;
  return known ? shown : listed && ask(`api/runs/${id}`);
}

function draw(engine, id, run) {
  show(part('engine'), `${plural(engine.threads, 'thread')} · ${plural(engine.activeRuns, 'run')} under way`);
  show(part('memory'), memoryPanel(engine));
  show(part('runs'), runList(engine.runs, id));
  if (!run) {
    show(part('run'), html('p', {class: 'empty'}, id === undefined ? 'Nothing has run yet.' : `Run ${id} is not in the history.`));
  } else if (run !== shown) {
    show(part('run'), headPanel(run), planPanel(run, shown?.id === id ? shown : undefined),
      html('div', {class: 'beside'}, taskPanel(run), writePanel(run)));
  }
  shown = run;
}

async function look() {
  clearTimeout(timer);
  const thisLook = ++latestLook;
  try {
    const engine = await ask('api/runs');
    const id = chosenId(engine.runs);
    const run = await runOf(id, engine.runs);
    if (thisLook === latestLook) {
      draw(engine, id, run);
      show(part('notice'));
    }
  } catch (error) {
    show(part('notice'), `Cannot update the figures: ${error.message}`);
  }
  if (thisLook === latestLook && !paused && !document.hidden) {
    timer = setTimeout(look, INTERVAL_MILLIS);
  }
}

part('pause').addEventListener('click', () => {
  paused = !paused;
  show(part('pause'), paused ? 'Resume' : 'Pause');
  look();
});
document.addEventListener('visibilitychange', () => paused || look());
addEventListener('hashchange', look);
look();
