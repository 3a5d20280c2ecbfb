// The parts of the page, each made from the server's figures.

import {badge, bar, clipped, html, span} from './dom.js';
import {bytes, clock, count, percent, plural, short, time} from './format.js';

const MOST_HOLDERS = 3;
const STATUSES = ['failed', 'running', 'scheduled', 'waiting', 'finished', 'cancelled'];

export function memoryPanel({usedMemory, memoryBudget, usedSpill, spillLimit, holders}) {
  const others = holders.slice(MOST_HOLDERS);
  return [
    html('h3', {}, 'Memory', span('figure', `${bytes(usedMemory)} of ${bytes(memoryBudget)}`)),
    bar([usedMemory > memoryBudget ? 'memory' : 'running', usedMemory / memoryBudget]),
    html('ul', {class: 'small'},
      holders.slice(0, MOST_HOLDERS).map(holder => html('li', {},
        holder.run && html('a', {href: `#${holder.run}`}, `Run ${holder.run}`),
        clipped('', holder.name),
        span('figure', bytes(holder.bytes)))),
      others.length > 0 && html('li', {}, plural(others.length, 'other'),
        span('figure', bytes(others.reduce((sum, holder) => sum + holder.bytes, 0))))),
    html('h3', {}, 'Spill', span('figure', `${bytes(usedSpill)} of ${bytes(spillLimit)}`)),
  ];
}

export function runList(runs, chosenId) {
  const entry = run => html('a', {href: `#${run.id}`, 'aria-current': run.id === chosenId ? 'page' : null},
    html('p', {}, span('muted', run.id), clipped('name', run.name), badge(run.status)),
    html('p', {class: 'muted small'}, `${clock(run.started)} · ${time(run.elapsed)} · ${short(run.rowsRead)} rows`));
  return [html('h3', {}, 'Runs'), runs.filter(run => !run.ended).map(entry), runs.filter(run => run.ended).map(entry)];
}

export function headPanel(run) {
  const figure = (name, value) => html('div', {}, html('dt', {}, name), html('dd', {}, value));
  return html('section', {id: 'head'},
    html('h2', {}, clipped('name', run.name), badge(run.status),
      run.hasLineage
        ? html('a', {class: 'button', href: `api/runs/${run.id}/lineage`, download: ''}, 'Download lineage')
        : html('span', {class: 'figure small', title: 'A plan with an anonymous function or rows from memory has none'},
          'No lineage')),
    bar([run.status, run.progress ?? 0]),
    html('dl', {},
      figure('Progress', run.progress === undefined ? 'unknown' : percent(run.progress)),
      figure('Elapsed', time(run.elapsed)),
      run.queued > 0 && figure('Queued', time(run.queued)),
      figure('Rows read', count(run.rowsRead)),
      figure('Rows written', count(run.rowsWritten)),
      figure('Peak memory', bytes(run.peakMemory)),
      figure('Spilled', bytes(run.spilledBytes))),
    run.failure !== undefined && html('pre', {class: 'failure'}, run.failure));
}

export function taskPanel({operators, tasks}) {
  const total = status => operators.reduce((sum, operator) => sum + operator.tasks[status], 0);
  const rank = task => (task.failure === undefined ? STATUSES.indexOf(task.status) : -1);
  const about = task => (task.estimated ? '~' : '');
  const lines = task => [
    html('tr', {'data-task': `${task.operator}-${task.number}`},
      html('td', {class: 'wide'}, clipped('', `#${task.operator} ${task.site.replace(/^\w+ at /, '') || operators[task.operator]?.name}`)),
      html('td', {}, count(task.number)),
      html('td', {}, badge(task.status)),
      html('td', {class: task.attempt > 1 ? 'attempt again' : 'attempt'}, task.attempt),
      html('td', {}, about(task) + count(task.rows)),
      html('td', {}, about(task) + bytes(task.bytes)),
      html('td', {}, task.elapsed > 0 && time(task.elapsed))),
    task.failure !== undefined && html('tr', {class: 'cause'}, html('td', {class: 'wide', colspan: 7}, clipped('', task.failure))),
  ];
  return html('section', {id: 'tasks'},
    html('h3', {}, 'Tasks', span('legend',
      STATUSES.filter(total).map(status => badge(status, `${count(total(status))} ${status}`)))),
    table(['Added by', 'Task', 'Status', 'Attempt', 'Rows', 'Size', 'Time'],
      [...tasks].sort((one, other) => rank(one) - rank(other)).map(lines)));
}

export function writePanel({operators, writes}) {
  const line = (part, place, parts) => html('tr', {},
    html('td', {class: 'wide'}, clipped('code', belowCommonFolder(part.location, parts), part.location)),
    html('td', {}, count(part.rows)),
    html('td', {}, bytes(part.bytes)));
  return writes.length > 0 && html('section', {id: 'writes'},
    html('h3', {}, 'Writes'),
    writes.map(write => html('div', {class: 'write'},
      html('p', {}, span('muted', `#${write.operator}`), clipped('code', operators[write.operator].description), badge(write.outcome)),
      html('p', {class: 'muted small'}, `${plural(write.rows, 'row')} · ${bytes(write.bytes)} · ${plural(write.parts, 'part')}`),
      write.parts > 0 && table(['Latest parts', 'Rows', 'Size'], [...write.latestParts].reverse().map(line)))));
}

/** Leaves out the folders that all parts share, which would hide what tells them apart. */
function belowCommonFolder(location, parts) {
  let folder = location.slice(0, location.lastIndexOf('/') + 1);
  while (!parts.every(part => part.location.startsWith(folder))) {
    folder = folder.replace(/[^/]*\/$/, '');
  }
  return location.slice(folder.length);
}

function table(headings, lines) {
  return html('div', {class: 'scrolls', tabindex: 0}, html('table', {},
    html('thead', {}, html('tr', {}, headings.map(heading => html('th', {scope: 'col'}, heading)))),
    html('tbody', {}, lines)));
}
