from resourcekg.cli import main

main(prog_name="resourcekg")
