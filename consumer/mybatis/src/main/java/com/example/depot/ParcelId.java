package com.example.depot;

import dev.firn.id.TypedId;

public record ParcelId(long value) implements TypedId {
}
