// Six blank slips to cut out. Each takes one game: its date, its players and their racks.
#import "common.typ": *
#show: base
#set page(margin: 9mm)

#let slip(width) = grid(
  columns: 100%, rows: (7mm, 8mm, 1fr, auto), row-gutter: 1.5mm,
  text(weight: "bold", fill: ink, fit(data.title, width, 7mm, 11pt)),
  align(bottom, {
    data.words.date + ": "
    if data.date == "" { box(width: 45mm, stroke: (bottom: hairline)) } else { data.date }
  }),
  table(
    columns: (3fr, 2fr), rows: (5.5mm, ..(1fr,) * data.lines), inset: (x: 1.5mm, y: 0mm),
    align: left + horizon, stroke: 0.6pt + ink, fill: (x, y) => if y == 0 { faint },
    ..(data.words.player, data.words.result).map(label => text(size: 8pt, column-heading(label))),
    ..([],) * (2 * data.lines),
  ),
  text(size: 7pt, fill: muted, data.instructions),
)

#context {
  let (width, height) = ((page.width - 18mm) / 2, (page.height - 18.1mm) / 3)
  grid(
    columns: (width, width), rows: height, inset: 4mm,
    stroke: (paint: luma(150), thickness: 0.4pt, dash: "dashed"),
    ..(block(width: 100%, height: 100%, slip(width - 8mm)),) * 6,
  )
}
