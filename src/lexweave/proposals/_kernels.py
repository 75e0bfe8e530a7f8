"""The loop that counts votes."""

import numpy as np

from lexweave.kernels import kernel


@kernel
def count_votes(
    starts: np.ndarray,
    voters: np.ndarray,
    weights: np.ndarray,
    reach_starts: np.ndarray,
    reach: np.ndarray,
    shares: np.ndarray,
    boxes: np.ndarray,
    slots: np.ndarray,
    votes: np.ndarray,
    leaders: np.ndarray,
) -> None:
    """Entries `boxes` of each row of the product (subjects × voters) @ (voters × boxes).

    For the first few boxes, `leaders` gets the two voters that gave most. `slots` is all -1, and stays so.
    """
    width, led = boxes.shape[1], leaders.shape[1]
    most = np.empty((led, 2), np.float32)
    for subject in range(len(boxes)):
        if starts[subject] == starts[subject + 1]:
            continue
        for slot in range(width - 1, -1, -1):
            slots[boxes[subject, slot]] = slot
        for slot in range(led):
            most[slot, 0] = most[slot, 1] = 0
        for tie in range(starts[subject], starts[subject + 1]):
            voter = voters[tie]
            for at in range(reach_starts[voter], reach_starts[voter + 1]):
                slot = slots[reach[at]]
                if slot >= 0:
                    vote = weights[tie] * shares[at]
                    votes[subject, slot] += vote
                    if slot < led and vote > most[slot, 0]:
                        most[slot, 1], leaders[subject, slot, 1] = most[slot, 0], leaders[subject, slot, 0]
                        most[slot, 0], leaders[subject, slot, 0] = vote, voter
                    elif slot < led and vote > most[slot, 1]:
                        most[slot, 1], leaders[subject, slot, 1] = vote, voter
        for slot in range(width):
            first = slots[boxes[subject, slot]]
            votes[subject, slot] = votes[subject, first]
            if slot < led:
                for place in range(2):
                    leaders[subject, slot, place] = leaders[subject, first, place]
        for slot in range(width):
            slots[boxes[subject, slot]] = -1
