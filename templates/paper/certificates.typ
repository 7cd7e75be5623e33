// A page for each winner, to frame.
#import "common.typ": *
#show: base

#let gold = rgb("#9a7b2e")

#let petal = curve(
  stroke: 0.4pt + gold, curve.move((0mm, 0mm)),
  curve.cubic((8mm, 6mm), (19mm, 4mm), (23mm, 0mm)), curve.cubic((19mm, -4mm), (8mm, -6mm), (0mm, 0mm)),
)

#let frame = {
  let border(inset, stroke) = place(center + horizon, rect(
    width: 100% - 2 * inset, height: 100% - 2 * inset, stroke: stroke,
  ))
  border(10mm, 3pt + ink)
  border(12.4mm, 0.7pt + gold)
  // In each corner, a quarter of a rosette.
  for (corner, x, y) in ((top + left, 1, 1), (top + right, -1, 1), (bottom + left, 1, -1), (bottom + right, -1, -1)) {
    place(corner, dx: x * 12.4mm, dy: y * 12.4mm, scale(x: x * 100%, y: y * 100%, box(
      width: 24mm, height: 24mm, clip: true,
      for step in range(-1, 10) {
        place(top + left, rotate(step * 11.25deg, origin: top + left, petal))
      },
    )))
  }
}

#let leaf = curve(
  fill: gold, curve.move((0mm, 0mm)), curve.quad((2.9mm, -3.6mm), (0mm, -8mm)),
  curve.quad((-2.9mm, -3.6mm), (0mm, 0mm)), curve.close(),
)

// The right half of a wreath, around the origin.
#let branch = {
  let at(angle) = (21mm * calc.cos(angle), 19mm * calc.sin(angle))
  let sprout(angle, turn) = place(
    top + left, dx: at(angle).at(0), dy: at(angle).at(1), rotate(angle + turn, origin: top + left, leaf),
  )
  place(top + left, curve(
    stroke: 0.8pt + gold, curve.move(at(98deg)),
    ..range(94, -36, step: -4).map(degrees => curve.line(at(degrees * 1deg))),
  ))
  for degrees in range(78, -30, step: -15) {
    sprout(degrees * 1deg, 28deg)
    sprout(degrees * 1deg, -44deg)
  }
  sprout(-33deg, -8deg)
}

#let medal(rank) = box(width: 56mm, height: 42mm, {
  for side in (100%, -100%) {
    place(top + left, dx: 28mm, dy: 19mm, scale(x: side, origin: top + left, box(width: 0mm, height: 0mm, branch)))
  }
  place(center + top, dy: 3mm, if rank == none { tile("★", 27mm, colour: tile-colours.at(1)) } else {
    tile(rank, if rank < 100 { 27mm } else { 21mm })
  })
})

#let signature(label) = block(
  width: 62mm, stroke: (top: 0.5pt + ink), inset: (top: 2mm), text(size: 11pt, fill: muted, label),
)

#set page(flipped: true, margin: (x: 32mm, top: 19mm, bottom: 20mm), background: frame)
#set text(font: ("Libertinus Serif", "Noto Sans") + other-scripts, number-width: "proportional")

#let small-logo = logo(50mm, 17mm)
#let wide = 205mm

#data.certificates.map(each => grid(
  columns: 100%, rows: (26mm, 22mm, 9mm, 1fr, 17mm, 19mm, 43mm), align: center + horizon,
  stack(
    spacing: 2.5mm, ..if small-logo != none { (small-logo,) },
    text(fill: muted, fit(data.club, 190mm, 6mm, 15pt)),
  ),
  text(fill: ink, tracking: 5pt, fit(upper(data.words.certificate), wide, 16mm, 42pt)),
  text(size: 15pt, style: "italic", fill: muted, data.words.awarded),
  {
    text(weight: "semibold", fit(each.name, wide, 22mm, 46pt))
    place(center + bottom, line(length: 150mm, stroke: 0.7pt + gold))
  },
  align(bottom, text(fill: ink, weight: "semibold", fit(each.honour, wide, 13mm, 25pt))),
  stack(
    spacing: 2.6mm, fit(data.title, wide, 7mm, 17pt),
    text(size: 13pt, style: "italic", fill: muted, data.status),
  ),
  grid(
    columns: (1fr, auto, 1fr), align: center + bottom,
    pad(bottom: 4mm, stack(spacing: 2mm, text(size: 14pt, data.date), signature(data.words.date))),
    medal(each.rank),
    pad(bottom: 4mm, signature(data.words.signature)),
  ),
)).join(pagebreak())
