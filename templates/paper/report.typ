// Any table of figures: standings, a league, the cross-table, the check-in list.
#import "common.typ": *
#show: base

#let cell(column, value) = {
  if column.key == "rank" { strong(value) } else if not column.text { value } else if (
    column.key == "player"
  ) { strong(name(value)) } else if column.key == "note" {
    text(size: 0.75em, fill: muted, name(value))
  } else if "\n" in value {
    let (first, ..rest) = value.split("\n")
    text(size: 0.75em, fill: muted, first) + linebreak() + rest.join(" ")
  } else { text(size: 0.9em, name(value)) }
}

#let figures(part) = {
  set text(size: data.size * 1pt)
  set table.cell(breakable: false)
  table(
    columns: part.columns.map(column => column.width * if column.text { 1fr } else { 1em }),
    align: part.columns.map(column => horizon + if column.text { left } else { right }),
    inset: (x: 0.45em, y: 0.5em),
    stroke: (x, y) => (bottom: if y == 0 { 0.8pt + ink } else { hairline }),
    fill: (x, y) => if y > 0 and calc.even(y) { faint },
    table.header(..part.columns.map(column => text(size: 0.8em, column-heading(column.label)))),
    ..part.rows.map(row => part.columns.zip(row).map(pair => cell(..pair))).flatten(),
  )
}

#headed(data.subtitle, flipped: data.flipped, {
  data.parts.map(figures).join(pagebreak())
  v(2mm)
  notes(data.notes)
})
