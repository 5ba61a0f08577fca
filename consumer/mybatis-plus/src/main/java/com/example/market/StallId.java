package com.example.market;

import java.io.Serializable;

import dev.firn.id.TypedId;

public record StallId(long value) implements TypedId, Serializable {
}
