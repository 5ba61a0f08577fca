package com.example.forms;

import dev.firn.id.TypedId;
import dev.firn.id.entity.PublicId;

@PublicId(value = "evt", hidden = false)
record EventId(long value) implements TypedId {
}
