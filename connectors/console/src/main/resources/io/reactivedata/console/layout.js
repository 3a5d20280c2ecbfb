// Places the operators of a plan in rows, each below those that feed it.

export const BOX = {width: 250, height: 74};
const GAP = {across: 16, down: 18};

/** Returns the size of the drawing, the corner of each operator's box, and the points that each edge passes through. */
export function layOut(operators) {
  const rows = [];
  const add = (row, width, above) => {
    const slot = {width, above, y: row * (BOX.height + GAP.down)};
    (rows[row] ??= []).push(slot);
    return slot;
  };
  const rowOf = rowsOf(operators);
  const boxes = [];
  const edges = [];
  for (const {id, inputs} of operators) {
    // An edge has a slot of its own in each row that it passes, so that no box hides it.
    const routes = inputs.map(input => {
      const route = [boxes[input]];
      for (let row = rowOf[input] + 1; row < rowOf[id]; row++) {
        route.push(add(row, 0, [route.at(-1)]));
      }
      return route;
    });
    boxes[id] = add(rowOf[id], BOX.width, routes.map(route => route.at(-1)));
    routes.forEach((route, place) => edges.push({from: inputs[place], to: id, slots: [...route, boxes[id]]}));
  }
  rows.forEach(place);
  const slots = rows.flat();
  const left = slots.reduce((least, slot) => Math.min(least, slot.x - slot.width / 2), Infinity) - 1;
  slots.forEach(slot => (slot.x -= left));
  return {
    width: slots.reduce((most, slot) => Math.max(most, slot.x + slot.width / 2), 0) + 1,
    height: rows.length * (BOX.height + GAP.down) - GAP.down,
    corners: boxes.map(box => ({x: box.x - BOX.width / 2, y: box.y})),
    edges: edges.map(({from, to, slots}) => ({from, to, points: slots.map(({x, y}) => ({x, y}))})),
  };
}

/** Starts each branch as late as it can, so that a small input of a join stands beside the join. */
function rowsOf(operators) {
  const rows = [];
  operators.forEach(({inputs}) => rows.push(Math.max(-1, ...inputs.map(input => rows[input])) + 1));
  const latest = operators.map(() => Infinity);
  for (const {id, inputs} of [...operators].reverse()) {
    rows[id] = latest[id] === Infinity ? rows[id] : latest[id];
    inputs.forEach(input => (latest[input] = Math.min(latest[input], rows[id] - 1)));
  }
  return rows;
}

/** Puts each slot under those that feed it, as far as its neighbours allow. Reads go to the right of the others. */
function place(row) {
  const mean = numbers => numbers.reduce((sum, number) => sum + number, 0) / numbers.length;
  const fed = row.filter(slot => slot.above.length > 0);
  fed.forEach(slot => (slot.wanted = mean(slot.above.map(({x}) => x))));
  fed.sort((one, other) => one.wanted - other.wanted);
  let edge = -Infinity;
  for (const slot of [...fed, ...row.filter(slot => slot.above.length === 0)]) {
    slot.x = Math.max(edge + slot.width / 2, slot.wanted ?? (edge === -Infinity ? 0 : edge));
    edge = slot.x + slot.width / 2 + GAP.across;
  }
  const drift = fed.length > 0 ? mean(fed.map(slot => slot.x - slot.wanted)) : 0;
  row.forEach(slot => (slot.x -= drift));
}
