package com.example.kiosk;

import jakarta.servlet.http.HttpSession;

import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.SessionAttribute;
import org.springframework.web.servlet.mvc.support.RedirectAttributes;

@Controller
class PageController {

	private final Till till;

	PageController(Till till) {
		this.till = till;
	}

	@GetMapping("/pages/{id}")
	String show(@PathVariable OrderId id, @SessionAttribute(required = false) OrderId basket, Model model) {
		model.addAttribute("receipt", this.till.find(id)).addAttribute("basket", basket);
		model.addAttribute("reorder", new Reorder(id));
		return "order";
	}

	@PostMapping("/reorders")
	String reorder(Reorder reorder, HttpSession session, RedirectAttributes redirect) {
		OrderId placed = this.till.place(reorder.order());
		session.setAttribute("basket", placed);
		redirect.addAttribute("id", placed).addFlashAttribute("replaced", reorder.order());
		return "redirect:/pages/{id}";
	}

	@GetMapping("/short/{id}")
	String shortLink(@PathVariable OrderId id) {
		return "redirect:/pages/" + id;
	}

	public record Reorder(OrderId order) {
	}

}
