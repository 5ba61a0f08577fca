package com.example.kiosk;

import java.util.List;
import java.util.Optional;

import org.springframework.data.domain.Limit;
import org.springframework.data.domain.ScrollPosition;
import org.springframework.data.domain.Window;
import org.springframework.graphql.data.method.annotation.Argument;
import org.springframework.graphql.data.method.annotation.Arguments;
import org.springframework.graphql.data.method.annotation.QueryMapping;
import org.springframework.graphql.data.query.ScrollSubrange;
import org.springframework.stereotype.Controller;

@Controller
class GraphController {

	private final Till till;

	private final Orders orders;

	GraphController(Till till, Orders orders) {
		this.till = till;
		this.orders = orders;
	}

	@QueryMapping
	Receipt order(@Argument OrderId id) {
		return this.till.find(id);
	}

	@QueryMapping
	Receipt byNumber(@Argument Optional<OrderId> id) {
		return this.till.find(id.orElseThrow());
	}

	@QueryMapping
	Receipt byParts(@Argument OrderId id) {
		return this.till.find(id);
	}

	@QueryMapping
	List<Receipt> matching(@Argument Filter filter) {
		return filter.ids().stream().map(this.till::find).toList();
	}

	@QueryMapping
	List<Receipt> listed(@Arguments Filter filter) {
		return matching(filter);
	}

	@QueryMapping
	Window<Receipt> orders(ScrollSubrange page) {
		return this.orders
			.findByOrderById(page.position().orElse(ScrollPosition.keyset()), Limit.of(page.count().orElse(10)))
			.map(Order::receipt);
	}

	record Filter(List<OrderId> ids) {
	}

}
