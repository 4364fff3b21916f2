// The script that draws the HTML report's treemap, as a string literal.
R"js(
"use strict";
const map = document.getElementById("treemap");
const path = document.getElementById("path");
const HEADER = 20, MARGIN = 3;

function readGroup(element, parent, name) {
  const summary = element.querySelector(":scope > summary");
  const group = {
    parent,
    name: name ?? summary.querySelector("b").textContent,
    title: summary?.textContent,
    leaked: element.classList.contains("leaked"),
  };
  group.children = [...element.querySelectorAll(":scope > details")]
    .map(child => readGroup(child, group))
    .filter(child => child.bytes > 0)
    .sort((a, b) => b.bytes - a.bytes);
  group.bytes = Number(element.dataset.bytes ?? sum(group.children));
  return group;
}

function sum(groups) {
  return groups.reduce((total, group) => total + group.bytes, 0);
}

function size(bytes) {
  const unit = Math.min(3, Math.floor(Math.log2(bytes) / 10));
  return unit ? `${(bytes / 1024 ** unit).toFixed(1)} ${" KMG"[unit]}iB` : `${bytes} B`;
}

// Squarified layout: fills the box in strips, and ends a strip when one more
// tile would make its tiles less square. What is left over is the parent's own.
function layOut(groups, total, {x, y, w, h}) {
  const scale = w * h / total, boxes = [];
  for (let first = 0, end = 0; first < groups.length; first = end) {
    const side = Math.min(w, h);
    let area = 0, worst = Infinity;
    for (; end < groups.length; end++) {
      const last = groups[end].bytes * scale;
      const square = ((area + last) / side) ** 2;
      const ratio = Math.max(groups[first].bytes * scale / square, square / last);
      if (ratio > worst) break;
      worst = ratio;
      area += last;
    }
    const thickness = area / side;
    let along = 0;
    for (const group of groups.slice(first, end)) {
      const length = group.bytes * scale / thickness;
      boxes.push(w >= h ? {x, y: y + along, w: thickness, h: length}
                        : {x: x + along, y, w: length, h: thickness});
      along += length;
    }
    if (w >= h) { x += thickness; w -= thickness; } else { y += thickness; h -= thickness; }
  }
  return boxes;
}

// Red is kept for leaks.
const HUES = [212, 150, 45, 268, 185, 90];

function drawChildren(parent, box, depth, parentHue) {
  layOut(parent.children, parent.bytes, box).forEach(({x, y, w, h}, index) => {
    if (!(w >= 2 && h >= 2)) return;
    const group = parent.children[index];
    const hue = group.leaked ? 4 : parentHue ?? HUES[index % HUES.length];
    const tile = map.appendChild(document.createElement("div"));
    tile.className = group.leaked ? "tile leaked" : "tile";
    tile.title = group.title;
    tile.textContent = w > 30 && h > 15 ? `${group.name}\u2002${size(group.bytes)}` : "";
    tile.style.cssText = `left:${x}px;top:${y}px;width:${w}px;height:${h}px;` +
                         `background:hsl(${hue} 62% ${Math.max(64, 90 - 7 * depth)}%)`;
    if (!group.children.length) return;
    tile.setAttribute("role", "button");
    tile.tabIndex = 0;
    tile.onclick = () => show(group);
    tile.onkeydown = event => { if (event.key === "Enter") show(group); };
    const inner = {x: x + MARGIN, y: y + HEADER, w: w - 2 * MARGIN, h: h - HEADER - MARGIN};
    if (inner.w > 8 && inner.h > 8) drawChildren(group, inner, depth + 1, hue);
  });
}

function show(shown) {
  map.hidden = false;
  map.replaceChildren();
  const hint = document.createElement("small");
  hint.textContent = "Area is retained bytes. Click a tile to zoom in.";
  path.replaceChildren(hint);
  for (let group = shown; group; group = group.parent) {
    const button = document.createElement("button");
    button.textContent = group.name;
    button.disabled = group === shown;
    button.onclick = () => show(group);
    path.prepend(group.parent ? " \u203a " : "", button);
  }
  // Drawn as a tile itself, the group shows its own bytes as the space left.
  const top = shown.parent ? {children: [shown], bytes: shown.bytes} : shown;
  drawChildren(top, {x: 0, y: 0, w: map.clientWidth, h: map.clientHeight}, 0);
  window.onresize = () => show(shown);
}

const everything = readGroup(document.getElementById("tree"), null, "everything");
if (everything.bytes > 0) show(everything);
)js"
