package com.example.forms;

import org.springframework.beans.factory.annotation.Value;
import org.springframework.data.rest.core.config.Projection;

@Projection(name = "view", types = Ticket.class)
public interface TicketView {

	Long getBuyerId();

	Long getCents();

	/** Named like an id, but computed. */
	@Value("#{target.cents}")
	Long getId();

}
