package com.example.kiosk;

import java.io.Serializable;

public record Receipt(OrderId id, OrderId replaces) implements Serializable {
}
