package com.example.notes;

import dev.firn.id.TypedId;

public record NoteId(long value) implements TypedId {
}
