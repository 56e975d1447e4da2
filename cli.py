from resourcekg.cli import main

main()
