"""hatmatrix simulate"""

import json
import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace

from hatmatrix.cli.data import add_data_arguments, add_notation_argument, load_document
from hatmatrix.cli.terminal import percentages
from hatmatrix.errors import UserError
from hatmatrix.notation import Notation
from hatmatrix.regression import Fit, derive
from hatmatrix.simulation.drawing import Simulation
from hatmatrix.simulation.experiment import (
    Experiment,
    Flaw,
    Rival,
    read_beta,
    read_omitted,
    read_positive,
    read_whole,
)
from hatmatrix.summary.simulated import simulation_json, simulation_text
from hatmatrix.summary.text import left_out_note


def configure(parser: ArgumentParser) -> None:
    add_data_arguments(parser)
    add_notation_argument(parser)
    option = parser.add_argument
    option("--beta", metavar="1,2", help="the true coefficients (default: the fit’s)")
    option("--sigma", metavar="S", help="the errors’ true SD (default: the fit’s s)")
    option("--draws", metavar="N", default="1000", help="how many samples (default: 1000)")
    option("--seed", metavar="K", default="1", help="the same seed gives the same errors")
    option("--errors", choices=list(map(str, Flaw)), help="an assumption to break")
    option("--omit", metavar="TERM", help="a column that the truth has and the fit goes without")
    option("--rival", choices=list(map(str, Rival)), help="another estimator, on the same samples")
    option("--lambda", dest="penalty", metavar="L", help="the penalty of --rival ridge")
    option("--json", action="store_true", help="print the results as JSON")


def run(arguments: Namespace) -> int:
    document = load_document(arguments)
    notation = document.notation
    snapshot = derive(document)
    # With the truth given, only X is needed, and y may be blank.
    has_truth = arguments.beta is not None and arguments.sigma is not None
    fit = (snapshot.without_response if has_truth else None) or snapshot.strict_fit()
    if fit.ridge and arguments.rival == Rival.RIDGE:
        fit, arguments.penalty = fit.unpenalised, arguments.penalty or document.ridge
    if note := left_out_note(fit.design):
        print(note, file=sys.stderr)
    with percentages():
        simulation = Simulation(fit, _experiment(arguments, fit, notation))
    if arguments.sigma is None and not fit.sse:
        print("The fit leaves no residuals to take σ from, so it is 1.", file=sys.stderr)
    if arguments.json:
        print(json.dumps(simulation_json(simulation), ensure_ascii=False))
    else:
        print(simulation_text(simulation, notation))
    return 0


def _experiment(arguments: Namespace, fit: Fit, notation: Notation) -> Experiment:
    beta, sigma, omit, penalty = arguments.beta, arguments.sigma, arguments.omit, arguments.penalty
    flaw = Flaw(arguments.errors or (Flaw.OMITTED if omit else Flaw.NONE))
    rival = Rival(arguments.rival or (Rival.RIDGE if penalty else Rival.NONE))
    if omit and flaw is not Flaw.OMITTED:
        raise UserError("Break one assumption at a time: use either --omit or --errors.")
    if penalty and rival is not Rival.RIDGE:
        raise UserError("--lambda goes with --rival ridge.")
    usual = Experiment.like(fit)
    return replace(
        usual,
        beta=usual.beta if beta is None else read_beta(beta, fit, notation),
        sigma=usual.sigma if sigma is None else read_positive(sigma, "σ"),
        draws=read_whole(arguments.draws, "The number of draws"),
        seed=read_whole(arguments.seed, "The seed"),
        flaw=flaw,
        omitted=read_omitted(omit, fit) if omit else None,
        rival=rival,
        penalty=read_positive(penalty, "λ") if penalty else None,
    )
