package com.example.kiosk;

import java.util.List;

import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.service.annotation.GetExchange;
import org.springframework.web.util.UriBuilderFactory;

/** Calls this application as another service would. */
public interface OrderClient {

	@GetExchange("/orders/{id}")
	Receipt find(UriBuilderFactory server, @PathVariable OrderId id);

	@GetExchange("/orders")
	List<Receipt> findAll(UriBuilderFactory server, @RequestParam List<OrderId> id, @RequestHeader OrderId last);

	interface ByHand extends OrderClient {

	}

	interface Imported extends OrderClient {

	}

}
