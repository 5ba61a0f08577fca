package com.example.forms;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.firn.id.entity.SnowflakeRef;
import org.springdoc.core.annotations.ParameterObject;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.BindParam;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.ModelAttribute;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Serves Spring MVC and WebFlux alike. */
@RestController
class OrderController implements Inherited {

	/** Odd and above 2^53, so a trip through a double would change it. */
	static final long BIG = 262266004713013249L;

	/** How often a method that takes an id was reached. */
	final AtomicInteger calls = new AtomicInteger();

	@GetMapping("/orders/{id}")
	String byPath(@PathVariable OrderId id) {
		return seen(id);
	}

	@GetMapping("/orders")
	String byParameters(@RequestParam(required = false) List<OrderId> id, @RequestParam(required = false) EventId event,
			@RequestParam(required = false) CustomerId customer) {
		return seen(id + " " + event + " " + customer);
	}

	@GetMapping("/search")
	String byObject(@ParameterObject Search search) {
		return seen(search);
	}

	@RequestMapping("/bound/record")
	String byRecord(Bound bound) {
		return seen(bound);
	}

	@RequestMapping("/bound/setters")
	String bySetters(Form form) {
		return seen(form.getOrder() + " " + form.getOrders());
	}

	@RequestMapping("/bound/itself")
	String byItself(@ModelAttribute OrderId order) {
		return seen(order);
	}

	@GetMapping("/header")
	String byHeader(@RequestHeader OrderId order) {
		return seen(order);
	}

	@PostMapping("/ids/stream")
	@SnowflakeRef
	Flux<Long> echoStream(@RequestBody @SnowflakeRef Flux<Long> ids) {
		return ids;
	}

	@PostMapping("/counts")
	List<Long> echoCounts(@RequestBody List<Long> counts) {
		return counts;
	}

	@PostMapping("/orders")
	Order echo(@RequestBody Order order) {
		seen(order);
		return order;
	}

	@PostMapping("/orders/id")
	OrderId echoId(@RequestBody OrderId id) {
		seen(id);
		return id;
	}

	@PostMapping("/ids")
	@SnowflakeRef
	List<Long> echoIds(@RequestBody @SnowflakeRef List<Long> ids) {
		return ids;
	}

	@GetMapping("/bare/long")
	@SnowflakeRef
	long bare() {
		return BIG;
	}

	@GetMapping("/bare/entity")
	@TicketRef
	ResponseEntity<Long> entity() {
		return ResponseEntity.status(HttpStatus.CREATED).body(BIG);
	}

	@GetMapping("/bare/array")
	@SnowflakeRef
	long[] array() {
		return new long[] { BIG };
	}

	@GetMapping("/bare/mono")
	@SnowflakeRef
	Mono<ResponseEntity<Long>> mono() {
		return Mono.just(ResponseEntity.ok(BIG));
	}

	@GetMapping("/bare/flux")
	@SnowflakeRef
	Flux<Long> flux() {
		return Flux.just(BIG, 2L);
	}

	@Override
	public Long inherited() {
		return BIG;
	}

	@GetMapping("/bare/kept")
	@SnowflakeRef
	@JsonFormat(shape = JsonFormat.Shape.NUMBER)
	long kept() {
		return 7;
	}

	@GetMapping("/bare/count")
	long count() {
		return 7;
	}

	@GetMapping("/shapes")
	Shapes shapes() {
		throw new UnsupportedOperationException("Only its description is read.");
	}

	private String seen(Object value) {
		this.calls.incrementAndGet();
		return value.toString();
	}

	record Search(OrderId after, Integer limit) {
	}

	record Bound(OrderId order, Optional<OrderId> maybe, List<OrderId> orders, Map<String, OrderId> named, Search inner,
			@BindParam("o") OrderId renamed) {
	}

	static class Form {

		private OrderId order;

		private List<OrderId> orders = new ArrayList<>();

		public OrderId getOrder() {
			return this.order;
		}

		public void setOrder(OrderId order) {
			this.order = order;
		}

		public List<OrderId> getOrders() {
			return this.orders;
		}

		public void setOrders(List<OrderId> orders) {
			this.orders = orders;
		}

	}

	record Order(OrderId id, CustomerId customer, List<EventId> events, Map<OrderId, Long> cents,
			@SnowflakeRef Long ticket) {
	}

	@SuppressWarnings("ArrayRecordComponent")
	record Shapes(@SnowflakeRef long[] array, @SnowflakeRef List<List<Long>> nested, @TicketRef Long composed,
			Wrapped wrapped, @SnowflakeRef Map<Long, Integer> quantities, Tickets.Brief projection,
			@JsonFormat(shape = JsonFormat.Shape.NUMBER) CustomerId kept) {
	}

	record Wrapped(@JsonValue @SnowflakeRef long value) {
	}

}
