package dev.firn.sample;

import java.net.URI;
import java.time.Instant;
import java.util.List;

import dev.firn.id.IdLayout;
import dev.firn.id.token.LinkTokens;
import org.jspecify.annotations.Nullable;

import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.ProblemDetail;
import org.springframework.http.ResponseEntity;
import org.springframework.http.converter.HttpMessageNotReadableException;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.method.annotation.MethodArgumentTypeMismatchException;
import org.springframework.web.server.ResponseStatusException;

@RestController
class OrderController {

	private final OrderRepository orders;

	private final IdLayout layout;

	private final LinkTokens tokens = new LinkTokens();

	OrderController(OrderRepository orders, IdLayout layout) {
		this.orders = orders;
		this.layout = layout;
	}

	@PostMapping("/orders")
	ResponseEntity<Order> place(@RequestBody NewOrder request) {
		Order order = this.orders.save(new Order(Line.checked("item", request.item(), "kettle"), this.tokens.next()));
		return ResponseEntity.created(URI.create("/orders/" + order.getId()))
			.header(HttpHeaders.LINK, "</links/" + order.token() + ">; rel=\"alternate\"")
			.body(order);
	}

	@GetMapping("/orders/{id}")
	Order read(@PathVariable long id) {
		return this.orders.findById(id)
			.orElseThrow(() -> new ResponseStatusException(HttpStatus.NOT_FOUND, "There is no order " + id + "."));
	}

	@GetMapping("/links/{token:[\\w-]+}")
	Order follow(@PathVariable String token) {
		return this.orders.findByToken(token)
			.orElseThrow(() -> new ResponseStatusException(HttpStatus.NOT_FOUND, "No order has this link."));
	}

	/** A range of time is a range of keys, so the table needs no time column. */
	@GetMapping("/orders")
	List<Order> newest(@RequestParam(required = false) @Nullable Instant from,
			@RequestParam(required = false) @Nullable Instant to) {
		if (from != null && to != null && from.isAfter(to)) {
			throw badRequest("from (" + from + ") is after to (" + to + "). Swap them.");
		}
		Instant first = (from != null && from.isAfter(this.layout.epoch())) ? from : this.layout.epoch();
		Instant last = (to != null && to.isBefore(this.layout.lastsUntil())) ? to : this.layout.lastsUntil();
		return first.isAfter(last) ? List.of()
				: this.orders.findTop20ByIdBetweenOrderByIdDesc(this.layout.minIdAt(first), this.layout.maxIdAt(last));
	}

	@ExceptionHandler(HttpMessageNotReadableException.class)
	ProblemDetail unreadable() {
		return ProblemDetail.forStatusAndDetail(HttpStatus.BAD_REQUEST,
				"The body is not an order. Send JSON like {\"item\":\"kettle\"}, of 16 kB at most.");
	}

	@ExceptionHandler
	ProblemDetail mistyped(MethodArgumentTypeMismatchException ex) {
		String wanted = (ex.getRequiredType() == Instant.class) ? "an instant like 2026-01-31T09:00:00Z"
				: "a whole number below 2^63";
		return ProblemDetail.forStatusAndDetail(HttpStatus.BAD_REQUEST,
				"%s: '%.40s' cannot be read. Use %s.".formatted(ex.getName(), ex.getValue(), wanted));
	}

	private static ResponseStatusException badRequest(String detail) {
		return new ResponseStatusException(HttpStatus.BAD_REQUEST, detail);
	}

	record NewOrder(@Nullable String item) {
	}

}
