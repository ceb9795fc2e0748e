"""What makes a function of a study share its results with the commands and the dashboard."""

from collections.abc import Callable
from copy import deepcopy
from functools import wraps

from ricciscope.jobs import caching
from ricciscope.jobs.context import UNOWNED, current
from ricciscope.jobs.memo import Arguments, Value
from ricciscope.study.model import Study


def cached(function: Callable[Arguments, Value]) -> Callable[Arguments, Value]:
    """Its jobs go through the cache, under the study that its first argument is or belongs to.

    A user's program gets a copy of the result, which it is free to edit.
    """

    @wraps(function)
    def through_the_cache(*given: Arguments.args, **named: Arguments.kwargs) -> Value:
        outer, first = current().owner, (*given, *named.values())[0]
        study = getattr(first, "study", first)
        with caching(study.id if isinstance(study, Study) else UNOWNED):
            result = function(*given, **named)
        return deepcopy(result) if outer is None else result

    return through_the_cache
