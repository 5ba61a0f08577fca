package com.example.kiosk;

import dev.firn.id.TypedId;

record ShelfId(long value) implements TypedId {
}
