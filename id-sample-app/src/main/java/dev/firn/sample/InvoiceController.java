package dev.firn.sample;

import java.net.URI;

import dev.firn.id.series.DocumentNumbers;
import org.jspecify.annotations.Nullable;

import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;

/** A resource with a number that people read, beside its key. */
@RestController
class InvoiceController {

	private final InvoiceRepository invoices;

	private final DocumentNumbers numbers;

	InvoiceController(InvoiceRepository invoices, DocumentNumbers numbers) {
		this.invoices = invoices;
		this.numbers = numbers;
	}

	@PostMapping("/invoices")
	ResponseEntity<Invoice> issue(@RequestBody NewInvoice request) {
		Invoice invoice = this.invoices.save(new Invoice(asScope(Line.checked("shop", request.shop(), "acme"))));
		return ResponseEntity.created(URI.create("/invoices/" + invoice.getId())).body(invoice);
	}

	@GetMapping("/invoices/{id}")
	Invoice read(@PathVariable long id) {
		return this.invoices.findById(id)
			.orElseThrow(() -> new ResponseStatusException(HttpStatus.NOT_FOUND, "There is no invoice " + id + "."));
	}

	/** Asks before the commit does, so that a bad name is the client's error. */
	private String asScope(String shop) {
		try {
			this.numbers.series("invoices").in(shop);
			return shop;
		}
		catch (IllegalArgumentException ex) {
			throw new ResponseStatusException(HttpStatus.BAD_REQUEST, ex.getMessage());
		}
	}

	record NewInvoice(@Nullable String shop) {
	}

}
