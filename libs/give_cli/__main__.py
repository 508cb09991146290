from give_cli.main import main

main()
