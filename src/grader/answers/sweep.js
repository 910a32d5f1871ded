// Step 1.
function checkLater(spans, i) {
  const span = spans[i];
  for (let j = i + 1; j < spans.length; j++) {
    const later = spans[j];
    if (later.begin > span.end) {
      break;
    }
    if (check(span.number, later.number)) {
      report(span.number, later.number);
    }
  }
}

// Step 2.
function byBegin(p, q) {
  return p.begin - q.begin;
}
