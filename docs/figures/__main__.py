import sys

if __name__ == "__main__":
    # `-m` puts the checkout first, where the source would hide an installed, compiled build.
    sys.path.append(sys.path.pop(0))
    from docs.figures.main import main

    main()
