package com.example.forms;

import dev.firn.id.TypedId;

record CustomerId(long value) implements TypedId {
}
