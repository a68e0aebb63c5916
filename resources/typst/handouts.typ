// Sheets, keys, working and feedback. This follows paper.typ.
// A class has hundreds, so nothing here measures mathematics: that would set it three times over.

// One student's pages, with a name at the foot of each.
#let handout(label, body) = page(footer: foot(label), body)

#let signature = block(below: 2em, grid(
  columns: (auto, 3fr, auto, 1fr),
  column-gutter: 0.6em,
  align: bottom,
  ..([Name], [Date]).map(label => (label, line(length: 100%, stroke: 0.4pt))).flatten(),
))

#let aside(words) = text(size: 0.9em, fill: look.muted, words)

#let asking(number, ask, points) = grid(
  columns: (1.6em, 1fr, auto),
  strong(str(number)), breaking(ask), if points != "" { h(1em) + aside(points) },
)

#let part(number, ask, points) = block(sticky: true, above: 1.3em, width: 100%, {
  block(below: 0.5em, line(length: 100%, stroke: 0.4pt + luma(170)))
  asking(number, ask, points)
})

#let said(body, introduces: false, colour: look.muted) = {
  show math.equation: box
  let words = par(text(size: 0.95em, fill: colour, body))
  block(sticky: introduces, inset: (left: 1.6em), above: 0.8em, below: 0.6em, words)
}

#let lead-in(words) = said(introduces: true, emph(words))

// Rows of mathematics that are known to fit. Each is one equation, which is twice as quick to set.
#let math-rows(..rows) = rows.pos().enumerate().map(((k, row)) => block(
  spacing: 0.5em,
  inset: (left: if k > 0 { 1.2em } else { 0em }),
  { set par(leading: 0pt); math.equation(math.display(row.body)) },
)).join()

// A table whose columns are each one text of short lines, since Typst is slow to set many cells.
#let listing(headings, columns) = block(spacing: 1.1em, breakable: false, width: 100%, {
  set text(size: 0.92em, top-edge: 0.7em, bottom-edge: 0em)
  set par(leading: 0.55em)
  let opens(x) = headings.at(x) == headings.first()
  align(center, grid(
    columns: headings.len(),
    inset: (x, y) => (left: if x > 0 and opens(x) { 16pt } else { 6pt }, right: 6pt, y: 4pt),
    align: (x, y) => if opens(x) { left } else { right },
    grid.hline(stroke: 0.7pt),
    ..headings,
    grid.hline(stroke: 0.4pt),
    ..columns.map(lines => lines.join(linebreak())),
    grid.hline(stroke: 0.7pt),
  ))
})

#let miss(body) = text(fill: rgb("#b3261e"), math.underline(body))

// Boxes that share the rest of the page, or run on if it is too little. Each is a number, what is
// asked, its points and the lines under it.
#let room-to-work(across, ..parts) = block(above: 1.2em, context {
  let parts = parts.pos()
  let left = page.height - 68pt - here().position().y - 2pt
  let height = calc.max(left / calc.ceil(parts.len() / across), 76pt) - 14pt
  let cell((k, (number, ask, points, lines))) = grid.cell(
    breakable: false,
    colspan: if k + 1 == parts.len() { across - calc.rem(k, across) } else { 1 },
    // The empty column gives the box its least height.
    grid(columns: (0pt, 1fr), box(height: height), asking(number, ask, points) + lines),
  )
  grid(columns: (1fr,) * across, stroke: 0.4pt + luma(150), inset: 7pt, ..parts.enumerate().map(cell))
})
