"""List the translation models."""

import argparse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_subparsers(dest="action", required=True).add_parser("list", help="the models on this computer")


def run(arguments: argparse.Namespace) -> int:
    from meisho.models.store import list_models

    for model in list_models():
        print(f"{model.name}\t{model.title}")
    return 0
