"""`python -m ricciscope_dashboard` is the `ricciscope` command."""

from ricciscope_dashboard.cli import main

if __name__ == "__main__":
    main()
