"""The report as one page that needs nothing else.

Script text reaches it only as JSON, which page.js puts into text nodes.
"""

from __future__ import annotations

import json
from base64 import b64encode
from dataclasses import asdict
from hashlib import sha256
from importlib.resources import files
from string import Template
from typing import Any

from shapeling.objects.descriptors import Descriptor
from shapeling.objects.maps import Map
from shapeling.objects.properties import AccessorPair

from .analysis import Analysis
from .wording import attribute_letters, class_name, key_text

__stops__ = "anywhere"


def render_page(analysis: Analysis) -> str:
    folder = files(__package__)
    template, style, *scripts = (
        (folder / name).read_text(encoding="utf-8")
        for name in ("page.html", "page.css", "source.js", "tree.js", "layout.js", "page.js")
    )
    script = "\n".join(scripts)
    data = json.dumps(_page_data(analysis), separators=(",", ":")).replace("<", "\\u003c")
    digest = b64encode(sha256(script.encode()).digest()).decode()
    return Template(template).substitute(style=style, script=script, digest=digest, data=data)


def _page_data(analysis: Analysis) -> dict[str, Any]:
    maps: dict[int, dict[str, Any]] = {}
    for seen in analysis.maps.values():
        current: Map | None = seen
        while current is not None and current.id not in maps:
            maps[current.id] = _map_data(analysis, current)
            current = current.back_pointer
    return {
        "summary": asdict(analysis.report.summary),
        "sites": [asdict(site) for site in analysis.sites],
        "falls": [asdict(fall) for fall in analysis.report.dictionary_falls],
        "maps": [maps[number] for number in sorted(maps)],
        "sources": [[name, source.text] for name, source in analysis.sources.items()],
    }


def _map_data(analysis: Analysis, map: Map) -> dict[str, Any]:
    parent, made_at = map.back_pointer, analysis.made_at(map)
    descriptors = map.own_descriptors()
    # The page takes the rest from the parent, which keeps a long chain of maps small.
    inherited = (
        parent.count if parent and descriptors[: parent.count] == parent.own_descriptors() else 0
    )
    data = {
        "id": map.id,
        "parent": parent and parent.id,
        "transition": _transition_label(parent, map),
        "label": analysis.label(map),
        "className": class_name(map),
        "madeAt": made_at and asdict(made_at),
        "inObject": map.in_object,
        "elementsKind": map.elements_kind.name,
        "isDictionary": map.is_dictionary,
        "inherited": inherited,
        "descriptors": [_descriptor_data(each) for each in descriptors[inherited:]],
    }
    sample = analysis.profile.samples.get(map)
    if sample is not None:
        data["sample"] = {
            "properties": [[key_text(key), value] for key, value in sample.properties.items()],
            "propertyCount": sample.property_count,
            "elements": list(sample.elements.items()),
            "elementCount": sample.element_count,
        }
    return data


def _transition_label(parent: Map | None, map: Map) -> str:
    if parent is None:
        return ""
    if map.count > parent.count:
        added = map.own_descriptors()[-1]
        text = ("get " if isinstance(added.accessor, AccessorPair) else "") + key_text(added.key)
        return f"{text} [{attribute_letters(added.attributes)}]" if added.attributes else text
    if map.extensible != parent.extensible:
        return "(closed)"
    return map.elements_kind.name.removesuffix("_ELEMENTS")


def _descriptor_data(descriptor: Descriptor) -> dict[str, Any]:
    field = descriptor.field
    return {
        "key": key_text(descriptor.key),
        "attributes": attribute_letters(descriptor.attributes),
        "store": "descriptor" if field is None else "in-object" if field.slot else "properties",
        "index": field and field.index,
    }
