package dev.firn.sample;

import java.net.URI;

import org.jspecify.annotations.Nullable;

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

	CustomerController(CustomerRepository customers) {
		this.customers = customers;
	}

	@PostMapping("/customers")
	ResponseEntity<Customer> add(@RequestBody NewCustomer request) {
		Customer customer = this.customers.save(new Customer(Line.checked("name", request.name(), "Ada")));
		return ResponseEntity.created(URI.create("/customers/" + customer.getId())).body(customer);
	}

	@GetMapping("/customers/{id}")
	Customer read(@PathVariable CustomerId id) {
		return this.customers.findById(id)
			.orElseThrow(() -> new ResponseStatusException(HttpStatus.NOT_FOUND, "There is no such customer."));
	}

	record NewCustomer(@Nullable String name) {
	}

}
