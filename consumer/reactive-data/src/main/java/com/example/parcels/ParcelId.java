package com.example.parcels;

import dev.firn.id.TypedId;

public record ParcelId(long value) implements TypedId {
}
