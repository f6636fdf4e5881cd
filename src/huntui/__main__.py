from huntui.cli.main import main

raise SystemExit(main())
