from vtt.cli import main

main(prog_name="riposte")
