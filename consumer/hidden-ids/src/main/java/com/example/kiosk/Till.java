package com.example.kiosk;

import java.util.Map;

import org.springframework.cache.annotation.Cacheable;
import org.springframework.http.HttpStatus;
import org.springframework.security.access.prepost.PreAuthorize;
import org.springframework.stereotype.Service;
import org.springframework.web.server.ResponseStatusException;

@Service
class Till {

	private final Orders orders;

	Till(Orders orders) {
		this.orders = orders;
	}

	public OrderId place(OrderId replaces) {
		Order order = new Order();
		order.details = new Details(replaces, (replaces != null) ? Map.of(replaces, 1) : Map.of(), new ShelfId(5));
		return this.orders.save(order).id;
	}

	@Cacheable("receipts")
	public Receipt find(OrderId id) {
		return this.orders.findById(id)
			.map(Order::receipt)
			.orElseThrow(() -> new ResponseStatusException(HttpStatus.NOT_FOUND, "No order " + id));
	}

	@PreAuthorize("hasPermission(#id, 'Order', 'cancel')")
	public void cancel(OrderId id) {
		this.orders.deleteById(id);
	}

}
