// Reports, and what handouts share with them. This follows mathematics.typ, and a line
// that defines `pages-before`.
#let foot(label) = context {
  set text(size: 0.85em, fill: look.muted)
  let number = str(pages-before + counter(page).get().first())
  align(center, if label == "" { number } else { label + h(1em) + number })
}

#let on-paper(title, paper, side, body) = {
  set document(title: title, date: none)
  set page(paper: paper, margin: (x: side, y: 68pt), footer: foot(""))
  // With no ligatures, text that is copied out of the page is what was typed.
  set text(ligatures: false, hyphenate: false)
  set par(spacing: 0.9em)
  show heading: set block(above: 1.6em, below: 0.8em)
  show heading.where(level: 1): set text(size: 1.25em / 1.4)
  show heading.where(level: 2): set text(size: 1.05em / 1.2, weight: "regular", style: "italic")
  show heading.where(level: 2): set block(above: 1.3em)
  body
}

// A word that is longer than a cell may break anywhere.
#let breaking(words) = if words.len() < 48 { words } else {
  words.replace(regex("\S{48,}"), run => run.text.clusters().join("\u{200b}"))
}

#let opening(title, below) = block(below: 1.4em, width: 100%, {
  par(leading: 0.4em, text(size: 1.9em, weight: "bold", breaking(title)))
  if below != "" { block(above: 1em, text(fill: look.muted, breaking(below))) }
  block(above: 0.9em, line(length: 100%, stroke: 0.6pt))
})

#let paragraph(introduces, body) = {
  show math.equation: box
  block(sticky: introduces, spacing: 0.9em, par(body))
}

#let displayed(body) = block(inset: (left: 1.6em), above: 0.8em, below: 0.8em, body)

// Keeps its content on one page, unless that would leave much of a page empty.
#let together(body, most: 300pt) = layout(room => {
  block(breakable: measure(body, width: room.width).height > most, width: 100%, body)
})

#let step(number, title, why, general, numbers) = {
  if title != "" { heading(level: 2, title) }
  block(above: 1.1em, together({
    block(sticky: true, par(
      hanging-indent: 1.6em,
      box(width: 1.6em, strong(str(number))) + { show math.equation: box; why },
    ))
    general.map(displayed).join()
    if numbers != () {
      displayed(block(
        fill: rgb("#f3f4f6"),
        width: 100%,
        inset: 6pt,
        numbers.map(block.with(spacing: 0.8em)).join(),
      ))
    }
  }))
}

#let figures(pairs) = block(breakable: false, spacing: 1.6em, grid(
  columns: (1fr,) * pairs.len(),
  column-gutter: 1.2em,
  row-gutter: 0.6em,
  align: center,
  ..pairs.map(pair => pair.first()),
  ..pairs.map(pair => text(size: 0.9em, style: "italic", pair.last())),
))

#let cells(count, texts) = {
  set text(size: 0.92em)
  let shown = texts.map(breaking)
  // A folded table repeats its header.
  let opens(x) = texts.at(x) == texts.first()
  let body = align(center, table(
    columns: count,
    stroke: none,
    inset: (x, y) => (left: if x > 0 and opens(x) { 16pt } else { 6pt }, right: 6pt, y: 2.8pt),
    align: (x, y) => if opens(x) { left } else { right },
    table.header(
      table.hline(stroke: 0.7pt),
      ..shown.slice(0, count).map(table.cell.with(inset: (y: 4pt))),
      table.hline(stroke: 0.4pt),
    ),
    ..shown.slice(count),
    table.hline(stroke: 0.7pt),
  ))
  block(spacing: 1.1em, together(body))
}

// A picture for the clipboard.
#let clipping(body) = page(width: auto, height: auto, margin: 8pt, fill: white, context {
  set par(spacing: 0.8em)
  block(width: calc.min(look.width, measure(body).width + 1pt), body)
})
