// A sheet for each table. Folded along the dashes it stands up, and reads from both sides.
#import "common.typ": *
#show: base
#set page(margin: (x: margin, y: 0mm))

#let small-logo = logo(34mm, 15mm)

#let face(number, code) = block(width: 100%, height: 100%, inset: (y: 12mm), grid(
  columns: 100%, rows: (1fr, 16mm), align: center + horizon,
  grid(
    columns: if code == none { 1 } else { 2 }, column-gutter: 14mm,
    stack(
      spacing: 4mm, text(size: 22pt, column-heading(data.words.table)),
      tile(number, if number < 100 { 78mm } else { 68mm }),
    ),
    ..if code != none {
      (block(width: 56mm, stack(spacing: 1mm, qr(code, 56mm), text(size: 12pt, data.words.scan))),)
    },
  ),
  grid(
    columns: 2, column-gutter: if small-logo == none { 0mm } else { 4mm }, small-logo,
    align(if small-logo == none { center } else { left }, stack(
      spacing: 2mm,
      text(weight: "bold", fill: ink, fit(data.title, 140mm, 8mm, 14pt)),
      text(fill: muted, fit(data.club, 140mm, 4mm, 10pt)),
    )),
  ),
))

#data.tables.map(((number, code)) => grid(
  columns: 100%, rows: (50%, 50%),
  rotate(180deg, face(number, code)),
  grid.hline(stroke: (paint: luma(150), thickness: 0.4pt, dash: "dashed")),
  face(number, code),
)).join(pagebreak())
