// Draws the plan of a run, with the figures of each operator.

import {bar, clipped, html, span, svg} from './dom.js';
import {bytes, count, percent, short, time} from './format.js';
import {BOX, layOut} from './layout.js';

const MOST_OPERATORS = 500;

/** Rates are those since the look `before`, or else since the run's start. */
export function planPanel(run, before) {
  const operators = run.operators.slice(0, MOST_OPERATORS);
  return html('section', {id: 'plan'},
    html('h3', {}, 'Plan', span('legend', 'held back by', span('key demand', 'demand'), span('key memory', 'memory'))),
    operators.length < run.operators.length
      && html('p', {class: 'muted'}, `The first ${MOST_OPERATORS} of ${count(run.operators.length)} operators`),
    operators.length === 0
      ? html('p', {class: 'muted'}, run.ended ? 'The run ended before it was planned.' : 'The run is being planned.')
      : html('div', {class: 'scrolls'}, graph(operators, operator => rates(operator, run, before))));
}

function rates(operator, run, before) {
  const earlier = run.ended ? undefined : before?.operators[operator.id];
  const millis = run.elapsed - (earlier ? before.elapsed : 0);
  const perMilli = figure => (millis > 0 ? (operator[figure] - (earlier?.[figure] ?? 0)) / millis : 0);
  const memory = Math.min(perMilli('heldByMemory'), 1);
  return {rows: perMilli('rows') * 1000, memory, demand: Math.min(perMilli('heldByDemand'), 1)};
}

function graph(operators, ratesOf) {
  const {width, height, corners, edges} = layOut(operators);
  return html('div', {class: 'graph', style: `width: ${width}px; height: ${height}px`},
    svg('svg', {width, height, 'aria-hidden': true}, edges.map(edge => line(edge, operators[edge.to].stage !== edge.to))),
    operators.map(operator => box(operator, corners[operator.id], ratesOf(operator))));
}

function line({from, to, points}, fused) {
  const path = points.slice(1).map((point, place) => {
    const start = {x: points[place].x, y: points[place].y + BOX.height};
    const middle = (start.y + point.y) / 2;
    return `${place === 0 ? 'M' : 'L'}${start.x} ${start.y} C${start.x} ${middle} ${point.x} ${middle} ${point.x} ${point.y}`;
  });
  return svg('path', {class: fused ? 'edge fused' : 'edge', d: path.join(' '), 'data-edge': `${from}-${to}`},
    fused && svg('title', {}, 'Fused: both run in the same tasks'));
}

function box(operator, {x, y}, rate) {
  const {id, name, description, site, rows, expectedRows, spilledBytes} = operator;
  const details = description.slice(name.length).trim().replace(/^\((?!.*\)\.\w+\()(.*)\)$/s, '$1');
  const held = Math.max(rate.demand, rate.memory);
  return html('article', {
      class: 'operator',
      style: `left: ${x}px; top: ${y}px; width: ${BOX.width}px; height: ${BOX.height}px`,
      'data-operator': id,
    },
    html('h4', {title: `${description}\n${site}`}, span('muted', `#${id}`), html('b', {}, name), span('clipped code', details)),
    html('p', {},
      html('b', {class: 'rows'}, count(rows)),
      span('muted', expectedRows > rows ? `of ${short(expectedRows)} rows` : 'rows'),
      span('rate', `${short(rate.rows)}/s`)),
    html('p', {class: 'muted small'},
      clipped('', [bytes(operator.bytes), `${time(operator.time)} busy`, spilledBytes > 0 && `${bytes(spilledBytes)} spilled`]
        .filter(Boolean).join(' · ')),
      html('span', {class: 'held', title: `By demand ${percent(rate.demand)}, by memory ${percent(rate.memory)}`},
        `held ${percent(held)}`)),
    bar(['memory', rate.memory], ['demand', held - rate.memory]));
}
