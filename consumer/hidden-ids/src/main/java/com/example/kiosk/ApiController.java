package com.example.kiosk;

import java.text.MessageFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

import com.samskivert.mustache.Mustache;

import org.springframework.hateoas.EntityModel;
import org.springframework.hateoas.server.mvc.WebMvcLinkBuilder;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.util.UriComponentsBuilder;

@RestController
class ApiController {

	private final Till till;

	ApiController(Till till) {
		this.till = till;
	}

	@PostMapping("/orders")
	ResponseEntity<Void> place(@RequestBody Receipt wish, UriComponentsBuilder uri) {
		return ResponseEntity.created(uri.path("/orders/{id}").build(this.till.place(wish.replaces()))).build();
	}

	@GetMapping("/orders/{id}")
	Receipt find(@PathVariable OrderId id) {
		return this.till.find(id);
	}

	@GetMapping("/orders")
	List<Receipt> findAll(@RequestParam List<OrderId> id, @RequestHeader OrderId last) {
		return Stream.concat(id.stream(), Stream.of(last)).map(this.till::find).toList();
	}

	@GetMapping("/linked/{id}")
	EntityModel<Receipt> linked(@PathVariable OrderId id) {
		return EntityModel.of(this.till.find(id),
				WebMvcLinkBuilder.linkTo(ApiController.class).slash("orders").slash(id).withSelfRel());
	}

	/** Firn has no code for either library. */
	@GetMapping("/letters/{id}")
	String letter(@PathVariable OrderId id) {
		return Mustache.compiler().compile("<a href=\"/orders/{{id}}\">").execute(Map.of("id", id))
				+ MessageFormat.format("<a href=\"/pages/{0}\">", id);
	}

}
