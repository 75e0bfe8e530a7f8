"""A seeded corpus of a few fields, in which mouse is an animal and a device, and crane a bird and a machine."""

import json
import random

# For each field: its class, its nouns, their adjectives, what is done to them, what they do, and where.
FIELDS = {
    "pets": (
        "animal",
        "mouse rat rabbit hamster squirrel cat dog ferret",
        "furry hungry wild tame",
        "fed chased trapped stroked",
        "sleep eat hide",
        "cage barn nest garden",
    ),
    "computers": (
        "device",
        "mouse keyboard printer monitor scanner joystick modem speaker",
        "wireless cheap optical portable",
        "connected installed replaced unplugged",
        "fail work restart",
        "desk office computer laboratory",
    ),
    "birds": (
        "bird",
        "crane heron stork duck swan pelican eagle gull",
        "grey graceful rare migratory",
        "watched photographed counted ringed",
        "fly breed wade",
        "marsh lake river island",
    ),
    "building": (
        "machine",
        "crane bulldozer excavator tractor truck forklift digger drill",
        "heavy hydraulic noisy rusty",
        "rented operated repaired parked",
        "rumble dig stall",
        "quarry harbour factory yard",
    ),
    "kitchen": (
        "fruit",
        "apple pear plum cherry peach banana melon lemon",
        "ripe sweet juicy fresh",
        "peeled sliced baked tasted",
        "ripen rot grow",
        "orchard kitchen basket market",
    ),
}
PEOPLE = ["Anna", "Peter", "Maria", "David", "The farmer", "The teacher", "Our neighbour", "The student", "My sister"]
TIMES = ["on Monday", "last week", "in the morning", "after lunch", "in March", "every day", "before dawn", "today"]
_PLURALS = {"mouse": "mice", "cherry": "cherries", "peach": "peaches"}


def _sentence(field, choose):
    kind, *lists = field
    nouns, adjectives, actions, doings, places = ([w.replace("_", " ") for w in words.split()] for words in lists)
    first, second, third = choose.sample(nouns, 3)
    many = [_PLURALS.get(noun, noun + "s") for noun in (first, second, third)]
    adjective, other = choose.sample(adjectives, 2)
    person, time, action, doing, place = map(choose.choice, (PEOPLE, TIMES, actions, doings, places))
    return choose.choice(
        [
            f"{person} {action} the {adjective} {first} near the {place} {time}.",
            f"{person} {action} the {first} in the {place} {time}.",
            f"{person} {action} the {many[0]}, the {many[1]} and the {many[2]} {time}.",
            f"The {many[0]} and the {many[1]} often {doing} in the {place}.",
            f"{person} {action} {kind}s such as {many[0]} and {many[1]} in the {place}.",
            f"The {first} in the {place} was {adjective} and {other} {time}.",
            f"The {first} is a very {adjective} {kind}.",
            f"{person} {action} the {first} at the post office {time}, and came home safe and sound.",
        ]
    )


def documents(count=200, seed=0, fields=FIELDS):
    """Records of id, title, field and text, with about 170 words each."""
    choose, names = random.Random(seed), list(fields)
    for number in range(count):
        field = names[number % len(names)]
        text = " ".join(_sentence(fields[field], choose) for _ in range(14))
        yield {"id": f"{seed}-{number}", "title": f"{field.title()} {number}", "field": field, "text": text}


def write_corpus(path, count=200, seed=0):
    path.write_text("".join(json.dumps(record) + "\n" for record in documents(count, seed)), encoding="utf-8")
    return path
