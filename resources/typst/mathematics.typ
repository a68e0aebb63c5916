// What the Typst dialect calls. `look` is defined just before this file.
#set text(size: look.size, fill: look.ink)
#set math.mat(delim: "[", align: right, column-gap: 0.7em)

#let inkX = text.with(fill: look.X)
#let inkfitted = text.with(fill: look.fitted)
#let inkresidual = text.with(fill: look.residual)
#let name(body) = h(0.15em) + text(font: "Libertinus Serif", body)
#let spot(index, body) = if look.spots { link("spot:" + str(index), body) } else { body }
#let shaped(body, shape) = math.attach(
  math.limits(body),
  b: text(fill: look.muted, $thin shape thin$),
)

// An equation may reach into the leading around it. With none, its whole height is counted.
#let unbroken(body) = box({ set par(leading: 0pt); $display(body)$ })

// A line is an array of sides, and a side an array of pieces. It breaks between sides if it
// can, else between pieces, and a piece that is too wide by itself is scaled down. Measuring is
// slow, so it is skipped if `widest`, a bound in ems on every piece, fits.
#let math-line(widest: 1000, ..sides) = {
  let room = look.width - 2.5 * look.size
  let piece(part, opens) = {
    // The empty atom in front gives an opening = or + the spacing of a binary operator.
    let alone = unbroken(if not opens { math.class("normal", []) } + part.body)
    if widest * look.size <= room { return alone }
    context {
      let width = measure(alone).width
      if width <= room { alone } else { box(scale(room / width * 100%, reflow: true, alone)) }
    }
  }
  let side((k, parts)) = {
    let pieces = parts.enumerate().map(((j, part)) => piece(part, j + k == 0))
    box(par(leading: 0.5em, hanging-indent: 1.2em, pieces.join(sym.zws)))
  }
  // A side breaks at the width of the paragraph, even where it starts at the indent.
  let boxes = sides.pos().enumerate().map(side)
  pad(right: 1.2em, par(leading: 0.5em, hanging-indent: 1.2em, boxes.join(sym.zws)))
}

#let reason(number, body) = {
  set text(size: 0.9em, fill: look.muted)
  par(hanging-indent: 1.6em, leading: 0.45em, box(width: 1.6em, strong(str(number))) + body)
}
#let remark(body) = par(leading: 0.45em, text(size: 0.9em, fill: look.muted, body))
#let section(body) = par(text(weight: "bold", body))
