package com.example.loud;

import dev.firn.id.TypedId;
import dev.firn.id.entity.PublicId;

/** A hidden id that keeps a record's own {@code toString()}. */
@PublicId("loud")
public record LoudId(long value) implements TypedId {
}
