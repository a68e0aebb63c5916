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

// A line is an array of sides, and a side an array of pieces. It breaks between sides if it
// can, else between pieces, and a piece that is too wide by itself is scaled down.
#let math-line(..sides) = context {
  set text(top-edge: "bounds", bottom-edge: "bounds")
  let room = look.width - 1.5em.to-absolute()
  // The empty atom in front gives an opening = or + the spacing of a binary operator.
  let unbroken(parts, opens) = box($display(#if not opens [#math.class("normal", [])] #parts.map(part => part.body).join())$)
  let whole = unbroken(sides.pos().flatten(), true)
  if measure(whole).width <= look.width { return par(whole) }
  let boxes = ()
  for side in sides.pos() {
    let together = unbroken(side, boxes == ())
    if measure(together).width <= room { boxes.push(together); continue }
    for piece in side {
      let alone = unbroken((piece,), boxes == ())
      let width = measure(alone).width
      boxes.push(if width <= room { alone } else { box(scale(room / width * 100%, reflow: true, alone)) })
    }
  }
  par(hanging-indent: 1.2em, leading: 0.6em, boxes.join(sym.zws))
}

#let reason(number, body) = {
  set text(size: 0.9em, fill: look.muted)
  par(hanging-indent: 1.6em, leading: 0.45em, box(width: 1.6em, strong(str(number))) + body)
}
#let remark(body) = par(leading: 0.45em, text(size: 0.9em, fill: look.muted, body))
#let section(body) = par(text(weight: "bold", body))
