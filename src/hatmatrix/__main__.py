from hatmatrix.cli import main

raise SystemExit(main())
