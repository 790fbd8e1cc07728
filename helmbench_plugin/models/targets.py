"""What a model's name means: the provider that reaches it, and whether another name means the same."""

import re
from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches

from helmbench_plugin.core.models import VARIABLE, Alias, ModelList, endpoint_fault
from helmbench_plugin.models.providers.base import PROVIDERS, provider_named
from helmbench_plugin.models.providers.environment import Environment
from helmbench_plugin.models.providers.target import TOKEN_LIMITS, Target
from helmbench_plugin.util.problems import InputError

MAX_TOKENS = 4096

_ROUTE = re.compile(r"^(.*/|(openai|azure|ollama):)|:(free|nitro|floor|exacto|online)$")
_FAMILIES = [
    re.compile(rf"(?<![a-z])(?:{names})(?![a-z])")
    for names in (
        r"claude|haiku|sonnet|opus",
        r"gpt|chatgpt|codex|^o\d",
        r"gemini|(?:med)?gemma",
        r"llama",
        r"mistral|mixtral|ministral|magistral|devstral|codestral|pixtral",
        r"qwen|qwq",
        *("deepseek", "grok", "kimi", "glm", "command", "phi", "granite", "olmo", "smollm", "minimax"),
    )
]


def resolve(
    spec: str,
    models: ModelList,
    environment: Environment,
    *,
    endpoint: str | None = None,
    helper: bool = False,
) -> Target:
    """`helper` is true for the judge and the simulator, whose endpoint has a key of its own."""
    alias = models.aliases.get(spec) or Alias(model=spec)
    option = "--judge-endpoint" if helper else "--endpoint"
    model, url, optional_key = alias.model, "", None
    prefix, colon, rest = model.partition(":")
    if alias.panel:
        raise InputError(f"{spec} is a panel of judges, and not one model; name it with --judge")
    if alias.provider:
        name, model = alias.provider, spec
    elif alias.endpoint:
        name, url = "endpoint", alias.endpoint
    elif colon and prefix in PROVIDERS and provider_named(prefix).has_prefix:
        if not rest:
            raise InputError(f"{model!r} names no model; write it after the colon")
        name, model = prefix, rest
    elif endpoint:
        if fault := endpoint_fault(endpoint):
            raise InputError(f"{option} {fault}")
        # An alias's secrets belong to the service that it names, and never go to a URL from the command line.
        if "/" in model and any(map(VARIABLE.search, alias.headers.values())):
            raise InputError(
                f"the headers of {spec} never go to {option}; give it an `endpoint` in models.yml"
            )
        name, url = "endpoint", endpoint
        optional_key = "HELMBENCH_JUDGE_API_KEY" if helper else "HELMBENCH_API_KEY"
    elif prefix in ("http", "https"):
        raise InputError(
            "--model cannot be a URL; give it to --endpoint, or to an `http` entry in models.yml"
        )
    elif "/" in prefix:
        name = "openrouter"
    else:
        close = get_close_matches(spec, models.aliases, n=1)
        near = f"did you mean {close[0]!r}?" if close else ""
        prefixes = " ".join(f"{name}:" for name in PROVIDERS.names if provider_named(name).has_prefix)
        forms = (
            f"write vendor/model, a prefix ({prefixes}) or an alias from the models.yml in benchmark/ "
            f"or beside helmbench.toml, or give {option}"
        )
        raise InputError(f"unknown model {spec!r}; {near or forms}")
    provider = provider_named(name)
    required_key = None if optional_key else alias.key_variable or provider.key_variable
    has_limit = any(limit in alias.parameters for limit in TOKEN_LIMITS)
    target = Target(
        name=spec,
        provider=name,
        model=model,
        url=url.rstrip("/"),
        key_variable=required_key or optional_key,
        needs=(required_key,) if required_key else (),
        headers=alias.headers,
        parameters=alias.parameters if has_limit else {"max_tokens": MAX_TOKENS, **alias.parameters},
        has_default_limit=not has_limit,
        settings=alias.settings,
        accepts=alias.accepts,
        system_prompt=alias.system_prompt,
        price=alias.price,
        is_app=provider.is_app,
        runs_locally=provider.runs_locally,
        takes_tools=provider.takes_tools,
        may_change=provider.may_change,
    )
    return provider.configure(target, environment)


def resolve_panel(name: str, members: Sequence[Target]) -> Target:
    """Its label names every member, so that a baseline and a badge lapse when one is changed."""
    seen: dict[str, Target] = {}
    for member in members:
        if member.is_app:
            raise InputError(f"{member.name} is an app, and cannot sit on the panel {name}; list models only")
        # Two names for one model with the same settings would share their stored replies.
        twin = seen.setdefault(repr(replace(member, name="", price=None, system_prompt=None)), member)
        if twin is not member:
            raise InputError(
                f"{twin.name} and {member.name} are the same model, which would vote twice on the panel {name}; "
                "remove one"
            )
    labels = ", ".join(sorted(member.label for member in members))
    return Target(name=name, provider="panel", model=f"panel: {labels}", members=tuple(members))


def same_model(first: str, second: str) -> bool:
    """Whether two names are one model by any route, as `openai/gpt-4o:free` and `openai:gpt-4o` are."""
    return _bare(first) == _bare(second)


def same_family(first: str, second: str) -> bool:
    """Whether two names are one model, or of one maker's line, as Claude Haiku and Claude Sonnet are."""
    if same_model(first, second):
        return True
    first_vendor, second_vendor = (
        re.fullmatch(r"~?([\w-]+)/[^/]+", name.lower()) for name in (first, second)
    )
    if first_vendor and second_vendor and first_vendor[1] == second_vendor[1]:
        return True
    return any(family.search(_bare(first)) and family.search(_bare(second)) for family in _FAMILIES)


def _bare(name: str) -> str:
    return _ROUTE.sub("", name.lower())
