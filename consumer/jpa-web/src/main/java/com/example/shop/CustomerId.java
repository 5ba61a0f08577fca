package com.example.shop;

import dev.firn.id.TypedId;

public record CustomerId(long value) implements TypedId {
}
