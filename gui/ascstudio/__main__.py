from ascstudio.cli import main

main()
