// A picture that is as tall as its content, for the screen or the clipboard.
#set page(width: look.width + 2pt, height: auto, margin: (x: 1pt, y: 0.28em), fill: none)
#set par(spacing: 0.65em)
