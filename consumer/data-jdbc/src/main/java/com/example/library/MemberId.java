package com.example.library;

import dev.firn.id.TypedId;

record MemberId(long value) implements TypedId {
}
