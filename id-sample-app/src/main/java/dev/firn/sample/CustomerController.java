package dev.firn.sample;

import java.net.URI;

import org.jspecify.annotations.Nullable;

import org.springframework.core.convert.ConversionService;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;

/** A resource whose ids show neither their time nor their neighbours. */
@RestController
class CustomerController {

	private final CustomerRepository customers;

	private final ConversionService conversions;

	CustomerController(CustomerRepository customers, ConversionService conversions) {
		this.customers = customers;
		this.conversions = conversions;
	}

	@PostMapping("/customers")
	ResponseEntity<Customer> add(@RequestBody NewCustomer request) {
		Customer customer = this.customers.save(new Customer(Line.checked("name", request.name(), "Ada")));
		// Not toString(), which shows the number.
		String id = this.conversions.convert(customer.getId(), String.class);
		return ResponseEntity.created(URI.create("/customers/" + id)).body(customer);
	}

	@GetMapping("/customers/{id}")
	Customer read(@PathVariable CustomerId id) {
		return this.customers.findById(id)
			.orElseThrow(() -> new ResponseStatusException(HttpStatus.NOT_FOUND, "There is no such customer."));
	}

	record NewCustomer(@Nullable String name) {
	}

}
