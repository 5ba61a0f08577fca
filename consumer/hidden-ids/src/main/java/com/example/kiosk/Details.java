package com.example.kiosk;

import java.io.Serializable;
import java.util.Map;

/** The value of a JSON column. */
record Details(OrderId replaces, Map<OrderId, Integer> related, ShelfId shelf) implements Serializable {
}
