package com.example.forms;

import org.springframework.data.repository.CrudRepository;
import org.springframework.data.rest.core.annotation.RestResource;

public interface Tickets extends CrudRepository<Ticket, Long> {

	@RestResource(exported = false)
	Brief findBriefById(long id);

	interface Brief {

		Long getBuyerId();

		Long getCents();

	}

}
