// Uses the report as a reader would, and leaves what it saw in the title.
const tiles = () => [...document.querySelectorAll(".tile")];
const measure = () => tiles().map(tile => {
  const {left, top, right, bottom} = tile.getBoundingClientRect();
  return {title: tile.title, leaked: tile.classList.contains("leaked"), left, top, right, bottom};
});
const crumbs = () => [...document.querySelectorAll("#path button")];
const seen = {first: measure()};
tiles().find(tile => tile.title.startsWith("Enemy"))?.click();
seen.zoomed = measure();
seen.path = crumbs().map(button => button.textContent);
crumbs()[0]?.click();
seen.back = measure();
seen.text = document.body.innerText;
seen.errors = window.errors;
seen.loaded = performance.getEntriesByType("resource").length;
document.title = JSON.stringify(seen);
